"""Simulate every causal language model of the installed transformers from its default config.

python benchmarks/model_coverage.py [MODEL_TYPE ...]
"""

import json
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import torch
import transformers
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES

import tensor_cast as tc


def default_config(model_type: str) -> dict[str, object] | None:
    """None where transformers itself cannot build the model from its defaults."""
    try:
        config = transformers.AutoConfig.for_model(model_type)
        with torch.device("meta"):
            model = transformers.AutoModelForCausalLM.from_config(config)
    except Exception:
        return None
    settings: dict[str, object] = json.loads(model.config.to_json_string(use_diff=False))
    return settings | {"architectures": [type(model).__name__]}


def outcome(config_file: Path) -> tuple[str, str]:
    try:
        result = tc.simulate(str(config_file), device="H100", input_len=128, output_len=16)
    except tc.InputError as error:
        return "refused", str(error).removeprefix(str(config_file)).strip()
    unknown = [warning for warning in result.warnings if warning.startswith("unknown operators")]
    return ("unknown operator", unknown[0]) if unknown else ("simulated", "")


def main() -> None:
    transformers.logging.set_verbosity(transformers.logging.CRITICAL)
    warnings.simplefilter("ignore")
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for model_type in sys.argv[1:] or MODEL_FOR_CAUSAL_LM_MAPPING_NAMES:
            verdict, detail = "does not build", ""
            if config := default_config(model_type):
                config_file = Path(folder) / f"{model_type}.json"
                config_file.write_text(json.dumps(config))
                verdict, detail = outcome(config_file)
            tally[verdict] += 1
            print(f"{model_type:28} {verdict:17} {detail}", flush=True)
    built = tally.total() - tally["does not build"]
    print(
        f"\n{dict(tally)}\n{tally['simulated']} of the {built} that build: {tally['simulated'] / built:.1%}"
    )


if __name__ == "__main__":
    main()
