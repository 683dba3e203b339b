"""Image and video generation: the denoising loop over traced steps."""
