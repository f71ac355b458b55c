"""The main picture: the rows on two axes, over what the model predicts there."""
