"""What all other packages share: papers' sources, the dataset, the registry, users' tables and errors."""
