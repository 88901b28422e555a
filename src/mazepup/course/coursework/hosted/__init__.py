"""Running students' code on other people's computers: Gradescope's, and GitHub's."""
