"""A pretrained text encoder to fine-tune as a teacher. Too large to ship, it is distilled into the small networks."""

import random
from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from training.provenance import SEED

STRONGEST = "sentence-transformers/all-mpnet-base-v2"  # of those that one core can fine-tune in a quarter of an hour
_MAX_PIECES, _BATCH, _EPOCHS = 48, 32, 2

Loss = Callable[[torch.Tensor, list[int]], torch.Tensor]  # from a batch's logits and the indexes of its texts


class Encoder(torch.nn.Module):
    def __init__(self, name: str, outputs: int, frozen_layers: int = 0) -> None:
        super().__init__()
        torch.manual_seed(SEED)
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModel.from_pretrained(name, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0)
        self.encoder.requires_grad_(False)
        self.encoder.encoder.layer[frozen_layers:].requires_grad_(True)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, outputs)

    def forward(self, rows: list[list[int]]) -> torch.Tensor:
        """The mean of each row's states."""
        padding = self.tokenizer.pad_token_id
        pieces = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, padding)
        mask = pieces != padding
        states = self.encoder(pieces, attention_mask=mask).last_hidden_state
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

    def fit(self, texts: Sequence[str], loss: Loss, learning_rate: float) -> "Encoder":
        rows, dice = self._pieces(texts), random.Random(SEED)
        batches = []
        for _ in range(_EPOCHS):
            epoch = _batches([len(row) + 4 * dice.random() for row in rows])
            batches += dice.sample(epoch, len(epoch))
        groups = [{"params": self.encoder.parameters()}, {"params": self.head.parameters(), "lr": 10 * learning_rate}]
        optimizer = torch.optim.AdamW(groups, learning_rate, fused=True)
        steps = len(batches)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / (0.1 * steps), (steps - step) / (0.9 * steps))
        )
        for batch in tqdm(batches, "teacher learns", mininterval=30):
            with torch.autocast("cpu", dtype=torch.bfloat16):
                logits = self.head(self([rows[index] for index in batch]))
            loss(logits.float(), batch).backward()
            torch.nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        return self.bfloat16()

    @torch.inference_mode()
    def states(self, texts: Sequence[str]) -> NDArray[np.float16]:
        rows = self._pieces(texts)
        states = np.zeros((len(rows), self.head.in_features), np.float16)
        for batch in tqdm(_batches([len(row) for row in rows]), "teacher reads", mininterval=30):
            states[batch] = self([rows[index] for index in batch]).float().numpy()
        return states

    @torch.inference_mode()
    def logits(self, states: NDArray[np.float16]) -> NDArray[np.float32]:
        return self.head(torch.from_numpy(states).bfloat16()).float().numpy()

    @torch.inference_mode()
    def word_vectors(self, words: list[str]) -> list[NDArray[np.float32]]:
        """Two views of each word: its pieces' input embeddings, and what the encoder makes of it alone."""
        table = self.encoder.embeddings.word_embeddings.weight.float()
        pieces = self.tokenizer(words, add_special_tokens=False)["input_ids"]
        embedded = torch.stack([table[row or [0]].mean(0) for row in pieces]).numpy()
        return [embedded, self.states(words).astype(np.float32)]

    def _pieces(self, texts: Sequence[str]) -> list[list[int]]:
        return self.tokenizer(list(texts), truncation=True, max_length=_MAX_PIECES)["input_ids"]


def _batches(lengths: Sequence[float]) -> list[list[int]]:
    order = np.argsort(lengths, kind="stable").tolist()
    return [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
