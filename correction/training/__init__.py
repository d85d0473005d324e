"""Training from worked problems alone: see docs/training.md.

`shipped` fits the engine's own ranking. `recipes` tune a language model, each
through `run.Run`, with `verifier` in the place of the papers' large models.
"""
