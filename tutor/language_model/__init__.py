"""Which language model the school uses: choosing it, testing it, and saying where work goes."""
