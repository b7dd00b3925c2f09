"""What every game asks of a map: who sees and reaches whom, and the way from here to there."""
