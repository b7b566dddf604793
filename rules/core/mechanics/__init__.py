"""What every game does alike: joining, harm, the action budget, and moving on a map."""
