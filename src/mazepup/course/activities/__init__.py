"""The rules of the course's games and other activities. They hold no markup."""
