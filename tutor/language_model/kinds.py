"""The kinds of model server that the page offers."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Kind:
    label: str
    advice: str
    address: str = ""
    at_once: int = 1
    """A laptop works on one request at a time, and the rest would use up their time waiting."""
    naming: str
    """Help with the model's name."""
    needs_name: bool = True


HOSTED, BUILT_IN, OLLAMA = "hosted", "transformers", "ollama"
_ITS_ONLY_ONE = "Leave it empty if the server has only one."

KINDS = {
    OLLAMA: Kind(
        label="Ollama",
        advice="For a laptop or a desktop. Start Ollama, and pull a model.",
        address="http://127.0.0.1:11434/v1",
        naming="As “ollama list” gives it, such as qwen3:8b.",
    ),
    "lm-studio": Kind(
        label="LM Studio",
        advice="For a laptop or a desktop. Load a model, and start the server under Developer.",
        address="http://127.0.0.1:1234/v1",
        naming="The model's identifier in LM Studio.",
    ),
    "llama-cpp": Kind(
        label="llama.cpp",
        advice="For any computer. Run “llama-server -m MODEL.gguf --jinja”.",
        address="http://127.0.0.1:8080/v1",
        naming=_ITS_ONLY_ONE,
        needs_name=False,
    ),
    "vllm": Kind(
        label="vLLM",
        advice="For a server with a GPU. Run “vllm serve MODEL --host 127.0.0.1 --port 8001”, "
        "since its usual port, 8000, is also Stepmend's.",
        address="http://127.0.0.1:8001/v1",
        at_once=32,
        naming=_ITS_ONLY_ONE,
        needs_name=False,
    ),
    HOSTED: Kind(
        label="A hosted API",
        advice="Any provider with an OpenAI-compatible API. It may charge for each solution.",
        at_once=8,
        naming="As the provider gives it.",
    ),
    BUILT_IN: Kind(
        label="Built in",
        advice="Stepmend runs the model itself with transformers, which “scripts/setup --gpu” "
        "installs. It downloads the model the first time, and is slow without a GPU.",
        naming="Its name on Hugging Face, such as HuggingFaceTB/SmolLM3-3B, or a folder.",
    ),
}
