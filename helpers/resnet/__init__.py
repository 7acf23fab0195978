"""Plain and residual convolutional networks, small enough to train while you read."""

from helpers.resnet.network import Network, deepen
from helpers.resnet.training import History, train

__all__ = ["History", "Network", "deepen", "train"]
