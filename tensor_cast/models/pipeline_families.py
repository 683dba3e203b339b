"""What each diffusion pipeline does with a request, as its diffusers class does: defaults and sizes."""

from dataclasses import dataclass, replace
from typing import Literal

from tensor_cast.errors import InputError
from tensor_cast.models.source import ModelSource

CLIP_TOKENS = 77


@dataclass(frozen=True)
class Family:
    height: int
    width: int
    steps: int
    prompt_len: int
    """Tokens that the main text encoder reads. Most pipelines pad to it."""
    cfg: bool
    guidance: Literal["batched", "twice"] = "twice"
    """How it runs classifier-free guidance."""
    max_prompt_len: int = 512
    frames: int = 1
    pixels_per_patch: int = 16
    frames_per_latent: int = 4
    extra_text_tokens: int = 0
    """That the denoiser sees besides the prompt."""
    reference_side: int = 0
    """An editing pipeline shows the text encoder each input image at this size."""

    def parts(self, source: ModelSource) -> list[str]:
        """Each component, and after a colon the further ways that the pipeline runs it."""
        further = ["vae:two_frames"] * (self.frames > 1)
        further += ["vae:encode", f"text_encoder:{self.reference_side}"] * bool(self.reference_side)
        return [
            *source.components,
            *(part for part in further if part.partition(":")[0] in source.components),
        ]


_QWEN_IMAGE = Family(1024, 1024, steps=50, prompt_len=128, cfg=True, max_prompt_len=1024)

FAMILIES = {
    "FluxPipeline": Family(1024, 1024, steps=28, prompt_len=512, cfg=False),
    "StableDiffusion3Pipeline": Family(1024, 1024, 28, 256, True, "batched", extra_text_tokens=CLIP_TOKENS),
    "StableDiffusionXLPipeline": Family(1024, 1024, 50, CLIP_TOKENS, True, "batched", pixels_per_patch=8),
    "QwenImagePipeline": _QWEN_IMAGE,
    "QwenImageEditPipeline": replace(_QWEN_IMAGE, reference_side=1024),
    "QwenImageEditPlusPipeline": replace(_QWEN_IMAGE, reference_side=384),
    "WanPipeline": Family(480, 832, steps=50, prompt_len=512, cfg=True, frames=81),
    "HunyuanVideoPipeline": Family(720, 1280, steps=50, prompt_len=256, cfg=False, frames=129),
}


def family_of(source: ModelSource) -> Family:
    name = source.config.get("_class_name")
    if not isinstance(name, str) or name not in FAMILIES:
        raise InputError(f"{source.id} is a {name}; the pipelines that tcast knows are {', '.join(FAMILIES)}")
    if not denoisers(source):
        raise InputError(f"{source.id} has no config.json for its transformer or unet")
    if "unet" in source.components and "block_out_channels" not in source.components["unet"]:
        raise InputError(f"{source.id}: the config of its unet has no block_out_channels; add it")
    family, vae = FAMILIES[name], source.components.get("vae", {})
    if vae.get("scale_factor_spatial") is None:
        return family
    spatial, temporal = vae["scale_factor_spatial"], vae.get("scale_factor_temporal", 4)
    if not all(type(factor) is int and factor > 0 for factor in (spatial, temporal)):
        raise InputError(f"{source.id}: the scale factors of its vae must be positive integers")
    return replace(family, pixels_per_patch=2 * spatial, frames_per_latent=temporal)


def denoisers(source: ModelSource) -> list[str]:
    return [name for name in source.components if name.startswith(("transformer", "unet"))]
