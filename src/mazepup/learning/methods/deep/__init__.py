"""The methods that learn with neural networks and policy gradients. Their parts are in learning/deep/."""
