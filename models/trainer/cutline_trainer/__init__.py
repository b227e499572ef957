"""Trains Cutline's adapters: reads examples, writes safetensors."""
