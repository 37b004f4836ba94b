"""How much of a gain could be noise from the choice of test items, predicted from the printed scores."""
