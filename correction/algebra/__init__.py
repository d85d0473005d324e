"""Values, roots and rewritten forms of trees. Every operation here is bounded in size."""
