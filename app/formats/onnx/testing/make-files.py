"""Writes the ONNX files of the tests, and what the onnx package (1.21) reads from them. Run it in this folder."""
import json
import os

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def model_of(nodes, initializers, **options):
    sparse = options.pop("sparse", None)
    graph = helper.make_graph(nodes, "graph", [], [], initializers, sparse_initializer=sparse)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10, **options)


def tensor(name, values, dtype=np.float32):
    return numpy_helper.from_array(np.array(values, dtype), name)


def constant(output, **value):
    return helper.make_node("Constant", [], [output], **value)


def sparse(name, indices):
    return helper.make_sparse_tensor(tensor(name, [5, 6]), tensor("", indices, np.int64), [2, 3])


initializers, expected = [], {}
for name, code in TensorProto.DataType.items():
    if name in ("UNDEFINED", "STRING"):
        continue
    values = [1, 0.5, 4] if name == "FLOAT8E8M0" else [3, 0, 1] if name[0] in "UB" else [-2, 0, 1]
    if name in ("INT64", "UINT64", "UINT32", "INT32", "UINT16"):
        values[1] = np.iinfo(name.lower()).max
    array = np.array([values] * 3, object).astype(helper.tensor_dtype_to_np_dtype(code))
    if name.startswith("COMPLEX"):
        array *= 1 + 2j
    initializers += [numpy_helper.from_array(array, name), helper.make_tensor(name + " typed", code, [3, 3], array)]
    read = numpy_helper.to_array(initializers[-1])
    assert np.array_equal(read, numpy_helper.to_array(initializers[-2]))
    read = read.view(read.real.dtype) if name.startswith("COMPLEX") else read
    expected[name] = " ".join(str(int(x)) if x == int(x) else str(float(x)) for x in read.ravel().tolist())
onnx.save(model_of([], initializers), "types.onnx")
with open("types.json", "w") as file:
    print(json.dumps(expected, indent=2), file=file)


def branch(value, *others):
    return helper.make_graph([constant("shared", value=tensor("", value))], "branch", [], [], others)


def nested():
    nodes = [
        constant("dense", value=tensor("ignored", [[1, 2]])),
        constant("float", value_float=0.5),
        constant("floats", value_floats=[0.5, -1]),
        constant("int", value_int=-3),
        constant("ints", value_ints=[1, -1, 300]),
        constant("string", value_string="é"),
        constant("strings", value_strings=["a", "b"]),
        constant("sparse constant", sparse_value=sparse("", [[0, 1], [1, 2]])),
        helper.make_node("If", ["c"], ["y"], "choose", then_branch=branch(1, tensor("inner", [7])), else_branch=branch(2)),
        helper.make_node("ConstantOfShape", ["s"], ["z"], value=tensor("", [9])),
    ]
    initializers = [
        tensor("weight", np.arange(6).reshape(2, 3)),
        tensor("shared", 0),
        tensor("empty", np.zeros((0, 2))),
        helper.make_tensor("words", TensorProto.STRING, [2, 1], [b"ok", b"\xff"]),
    ]
    function = helper.make_function("own", "F", [], ["local"], [constant("local", value=tensor("", [8]))], [])
    model = model_of(nodes, initializers, sparse=[sparse("sparse", [1, 5])], functions=[function], producer_name="test")
    helper.set_model_props(model, {"author": "someone"})
    return model


onnx.save(nested(), "nested.onnx")
if os.path.exists("external.data"):
    os.remove("external.data")
options = dict(location="external.data", size_threshold=0, convert_attribute=True)
onnx.save(nested(), "external.onnx", save_as_external_data=True, **options)

onnx.save_tensor(tensor("input", [[1, 2], [3, 4]], np.int16), "tensor.pb")
with open("sequence.pb", "wb") as file:
    file.write(numpy_helper.from_list([np.ones(2, np.float32)], "items").SerializeToString())
