"""What runs once for each request, before its first token: a vision tower, or an encoder."""

from dataclasses import dataclass

from tensor_cast.batch import Number, Sequences, Step
from tensor_cast.graph.size import Size, Symbols
from tensor_cast.tape import maximum
from tensor_cast.timeline.stage import Stage


@dataclass(frozen=True)
class Encoder:
    stage: Stage
    output_len: Size
    cache_bytes_per_token: float = 0
    """For cross-attention."""
    images: int = 0
    """Of each request; then `stage` and `output_len` are those of one image."""
    image_tokens: int = 0
    """What each image adds to the prompt."""
    images_at_once: int = 1
    """By groups of ranks that each hold a tower."""

    def encoded_len(self, input_len: Number) -> Number:
        return self.output_len(Symbols(length=input_len))

    def source_len(self, input_len: Number) -> Number:
        """Positions of one request that cross-attention reads: none where images join the prompt."""
        if self.images:
            return self.images * self.encoded_len(input_len) if self.cache_bytes_per_token else 0
        return self.encoded_len(input_len)

    def prompt_len(self, input_len: int) -> int:
        """An encoder-decoder's decoder starts from one token."""
        return input_len + self.images * self.image_tokens if self.images else 1

    def time_us(self, requests: Number, input_len: Number) -> Number:
        """A fraction of a request is that share of steps with one."""
        if self.images:
            batch = maximum(requests, 1)
            rounds = (
                -(-batch * self.images // self.images_at_once)
                if self.images_at_once > 1
                else batch * self.images
            )
            return requests / batch * rounds * self.stage.time_us(self._step(1, 0))
        batch = requests + (1 - requests) * (requests < 1)
        return requests / batch * self.stage.time_us(self._step(batch, input_len))

    def activation_bytes(self, requests: Number, input_len: Number) -> Number:
        if self.images:
            return requests * self.images * self.stage.activation_bytes(self._step(1, 0))
        return self.stage.activation_bytes(self._step(requests, input_len))

    def cache_bytes(self, input_len: Number) -> Number:
        return self.cache_bytes_per_token * self.source_len(input_len)

    def _step(self, requests: Number, input_len: Number) -> Step:
        return Step((Sequences(requests, self.encoded_len(input_len), 0),))
