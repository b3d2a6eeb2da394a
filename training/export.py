"""Keras to quantized TFLite, with built-in operators only."""

from pathlib import Path

import keras
import tensorflow as tf
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2


def export_tflite(model: keras.Model, path: Path) -> None:
    """Write `model`, which has one output, with int8 weights, for `satdgate.inference.tflite.Network`.

    The batch size is fixed at one. Other axes may stay open, except those that a recurrent layer walks.
    """
    specs = [tf.TensorSpec((1, *tensor.shape[1:]), tensor.dtype) for tensor in model.inputs]

    @tf.function(input_signature=specs, autograph=False)
    def predict(*inputs: tf.Tensor) -> tf.Tensor:
        return model(list(inputs) if len(inputs) > 1 else inputs[0], training=False)

    # Converting the Keras model itself fails on the TensorList operators of recurrent layers; a frozen graph has none.
    frozen = convert_variables_to_constants_v2(predict.get_concrete_function())
    converter = tf.lite.TFLiteConverter.from_concrete_functions([frozen])
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(converter.convert())
