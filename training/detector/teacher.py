"""A pretrained text encoder, fine-tuned on the model-labelled passages. It never sees the published labels."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from training.detector.mining import Passage
from training.provenance import SEED

ENCODER = "intfloat/e5-small-v2"
_MAX_PIECES, _BATCH, _EPOCHS, _LEARNING_RATE = 48, 32, 2, 1e-4


class Teacher(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        torch.manual_seed(SEED)
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(ENCODER, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0)
        self.encoder.embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1)

    def forward(self, rows: list[list[int]]) -> torch.Tensor:
        """The mean of each row's states."""
        padding = self.tokenizer.pad_token_id
        pieces = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, padding)
        mask = pieces != padding
        states = self.encoder(pieces, mask).last_hidden_state
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

    def fit(self, labels: dict[Passage, float]) -> "Teacher":
        rows, targets = self._pieces(list(labels)), torch.tensor(list(labels.values()))
        dice = random.Random(SEED)
        batches = []
        for _ in range(_EPOCHS):
            epoch = _batches([len(row) + 4 * dice.random() for row in rows])
            batches += dice.sample(epoch, len(epoch))
        groups = [{"params": self.encoder.parameters()}, {"params": self.head.parameters(), "lr": 10 * _LEARNING_RATE}]
        optimizer = torch.optim.AdamW(groups, _LEARNING_RATE, fused=True)
        steps = len(batches)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / (0.1 * steps), (steps - step) / (0.9 * steps))
        )
        for batch in tqdm(batches, "teacher learns", mininterval=30):
            with torch.autocast("cpu", dtype=torch.bfloat16):
                logits = self.head(self([rows[index] for index in batch]))[:, 0]
            torch.nn.functional.binary_cross_entropy_with_logits(logits.float(), targets[batch]).backward()
            torch.nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        return self.bfloat16()

    @torch.inference_mode()
    def states(self, passages: Sequence[Passage]) -> NDArray[np.float16]:
        rows = self._pieces(passages)
        states = np.zeros((len(rows), self.head.in_features), np.float16)
        for batch in tqdm(_batches([len(row) for row in rows]), "teacher reads", mininterval=30):
            states[batch] = self([rows[index] for index in batch]).float().numpy()
        return states

    @torch.inference_mode()
    def probabilities(self, states: NDArray[np.float16]) -> NDArray[np.float32]:
        return self.head(torch.from_numpy(states).bfloat16())[:, 0].float().sigmoid().numpy()

    @torch.inference_mode()
    def word_vectors(self, words: list[str]) -> list[NDArray[np.float32]]:
        """Two views of each word: its pieces' input embeddings, and what the encoder makes of it alone."""
        table = self.encoder.embeddings.word_embeddings.weight.float()
        pieces = self.tokenizer(words, add_special_tokens=False)["input_ids"]
        embedded = torch.stack([table[row].mean(0) for row in pieces]).numpy()
        return [embedded, self.states([Passage(word, False) for word in words]).astype(np.float32)]

    def _pieces(self, passages: Sequence[Passage]) -> list[list[int]]:
        texts = [f"* {passage.text}" if passage.is_javadoc else passage.text for passage in passages]
        return self.tokenizer(texts, truncation=True, max_length=_MAX_PIECES)["input_ids"]


def _batches(lengths: Sequence[float]) -> list[list[int]]:
    order = np.argsort(lengths, kind="stable").tolist()
    return [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
