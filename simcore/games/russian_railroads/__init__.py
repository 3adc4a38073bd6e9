"""Russian Railroads (Hans im Glück, 2013), base game. docs/russian-railroads.md states the rules and their origins."""
