"""Users' per-item scores and system outputs, read and lined up item by item."""
