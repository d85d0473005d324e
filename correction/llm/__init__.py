"""Language models: one protocol, its back ends, and a solution's allowance of their time."""
