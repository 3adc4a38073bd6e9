RAILROADS, DYNASTIES = "russian-railroads", "dynasties"
