"""Runs a TFLite network, quietly and on one thread."""

import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from satdgate.errors import ModelUnavailable
from satdgate.inference.folders import damaged, read_bytes

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Network:
    """A network with any number of inputs and one output, as `training.export` writes it."""

    def __init__(self, path: Path) -> None:
        runtime = import_runtime()
        try:
            self._interpreter = runtime.Interpreter(
                model_content=read_bytes(path),
                num_threads=1,
                # The default delegate, XNNPACK, announces itself on stderr and takes longer to start than it saves.
                experimental_op_resolver_type=runtime.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
            )
            self._interpreter.allocate_tensors()
        except (ValueError, RuntimeError) as error:
            raise damaged(path) from error
        self._path = path
        inputs = self._interpreter.get_input_details()
        self._inputs = [detail["index"] for detail in inputs]
        self._shapes = [tuple(detail["shape"]) for detail in inputs]
        self._output = self._interpreter.get_output_details()[0]["index"]

    def run(self, *example: "NDArray[Any]") -> "NDArray[Any]":
        """The output for one example: an array for each input, in order, without a batch axis.

        There is no batching, because quantized kernels scale by what they are given: an answer would depend on its
        neighbours.
        """
        interpreter = self._interpreter
        shapes = [(1, *values.shape) for values in example]
        try:
            if shapes != self._shapes:
                for index, shape in zip(self._inputs, shapes, strict=True):
                    interpreter.resize_tensor_input(index, shape, strict=True)
                interpreter.allocate_tensors()
                self._shapes = shapes
            for index, values in zip(self._inputs, example, strict=True):
                interpreter.set_tensor(index, values[None])
            interpreter.invoke()
        except RuntimeError as error:
            raise damaged(self._path) from error
        output: NDArray[Any] = interpreter.get_tensor(self._output)[0]
        return output


def import_runtime() -> Any:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # on Python 3.10 the import warns of the end of its support
            from ai_edge_litert import interpreter
    except (ImportError, OSError) as error:
        message = f"the TFLite runtime cannot load ({error}); reinstall satdgate (there is no build for Intel Macs)"
        if isinstance(error, ModuleNotFoundError) and sys.version_info >= (3, 15):
            message = (
                "the TFLite runtime has no build for Python 3.15 or newer; install satdgate with Python 3.10 to 3.14"
            )
        raise ModelUnavailable(message) from error
    return interpreter
