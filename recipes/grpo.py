"""Supervised warm-up and then GRPO on the engine's reward, measured on unseen graphs at each stage.

    pip install ./py trl && python recipes/grpo.py OUT

OUT gets each stage's model and its rollouts, which `quantum-studio score` reads. A stage whose
files are there is not run again. The defaults suit one CPU core; scale them up on a GPU.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from quantum_studio.hosts import cli
from quantum_studio.writer.reward import quantum_reward
from quantum_studio.writer.reward.graphs import KINDS, graph_problems

Row = dict[str, Any]

TEMPERATURE, TOP_P = 0.7, 0.8  # As in the paper.


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--qubits", type=int, nargs="+", default=[4])
    parser.add_argument(
        "--draws", type=int, default=300, help="problems drawn; repeats are dropped"
    )
    parser.add_argument("--unseen", type=int, default=12, help="problems to measure on")
    parser.add_argument("--samples", type=int, default=10, help="rollouts of each of those")
    parser.add_argument("--epochs", type=float, default=2, help="of the supervised warm-up")
    parser.add_argument("--steps", type=int, default=16, help="of GRPO")
    parser.add_argument("--group", type=int, default=8, help="rollouts of a prompt in GRPO")
    parser.add_argument("--tokens", type=int, default=340, help="the most in a rollout")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def split(given: argparse.Namespace) -> tuple[list[Row], list[Row]]:
    """Rows to train on and rows to measure on. No graph is in both, whatever its question."""
    drawn = graph_problems(given.draws, given.qubits, list(KINDS), 1, given.seed)
    problems = list({problem["prompt"]: problem for problem in drawn}.values())
    unseen_graphs = [problem["edges"] for problem in problems[: given.unseen]]
    seen = [problem for problem in problems if problem["edges"] not in unseen_graphs]
    train, unseen = (
        [
            {
                "prompt": [{"role": "user", "content": problem["prompt"]}],
                "completion": [{"role": "assistant", "content": problem["reference"]}],
                "problem": json.dumps(problem),
            }
            for problem in part
        ]
        for part in (seen, problems[: given.unseen])
    )
    print(f"{len(train)} problems to train on, {len(unseen)} unseen")
    return train, unseen


def measure(stage: str, source: str, rows: list[Row], given: argparse.Namespace) -> None:
    path = given.out / f"{stage}.jsonl"
    if not path.exists():
        set_seed(given.seed)
        tokenizer = AutoTokenizer.from_pretrained(source)
        model = AutoModelForCausalLM.from_pretrained(source, dtype="bfloat16", device_map="auto")
        lines = []
        for row in rows:
            prompt = tokenizer.apply_chat_template(
                row["prompt"], add_generation_prompt=True, return_tensors="pt", return_dict=True
            ).to(model.device)
            tokens = model.generate(
                **prompt,
                do_sample=True,
                temperature=TEMPERATURE,
                top_p=TOP_P,
                max_new_tokens=given.tokens,
                num_return_sequences=given.samples,
            )
            replies = tokens[:, prompt["input_ids"].shape[1] :]
            for program in tokenizer.batch_decode(replies, skip_special_tokens=True):
                lines.append(json.dumps({"program": program, "problem": row["problem"]}) + "\n")
        path.write_text("".join(lines))
    print(f"--- {stage}", flush=True)
    cli.main(["score", str(path), "--baseline", "100"])


def main() -> None:
    given = options()
    given.out.mkdir(parents=True, exist_ok=True)
    train, unseen = split(given)
    warmed, tuned = given.out / "supervised", given.out / "grpo"
    shared = {
        "seed": given.seed,
        "use_cpu": not torch.cuda.is_available(),
        "gradient_checkpointing": False,
        "save_strategy": "no",
        "logging_steps": 1,
        "report_to": "none",
    }
    if not (warmed / "config.json").exists():
        config = SFTConfig(
            str(warmed),
            num_train_epochs=given.epochs,
            per_device_train_batch_size=2,
            learning_rate=3e-4,
            **shared,
        )
        trainer = SFTTrainer(given.model, config, train_dataset=Dataset.from_list(train))
        trainer.train()
        trainer.save_model()
    if not (tuned / "config.json").exists():
        config = GRPOConfig(
            str(tuned),
            max_steps=given.steps,
            num_generations=given.group,
            per_device_train_batch_size=given.group,
            max_completion_length=given.tokens,
            temperature=TEMPERATURE,
            top_p=TOP_P,
            learning_rate=1e-5,
            bf16=torch.cuda.is_available(),  # On a CPU, mixed precision slows generation.
            **shared,
        )
        prompts = Dataset.from_list(train).remove_columns("completion")
        trainer = GRPOTrainer(str(warmed), quantum_reward, config, train_dataset=prompts)
        trainer.train()
        trainer.save_model()
    for stage, source in (("supervised", warmed), ("grpo", tuned), ("untrained", given.model)):
        measure(stage, str(source), unseen, given)


if __name__ == "__main__":
    main()
