"""Linear classifiers, their losses, and training by gradient descent."""
