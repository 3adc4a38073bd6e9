"""All that touches the disk: whole writes, locks, checksums, the rule on replacing a file, and migrations."""
