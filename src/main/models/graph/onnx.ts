// Writes a computation graph in the ONNX file format.
import protobuf from 'protobufjs';

/** The few fields of ONNX's schema that building and reading need, under their published numbers. */
const SCHEMA = `syntax = "proto2";
message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet operatorSets = 8; }
message OperatorSet { optional string domain = 1; optional int64 version = 2; }
message Graph { repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
  repeated Port inputs = 11; repeated Port outputs = 12; }
message Node { repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
  repeated Attribute attributes = 5; optional string domain = 7; }
message Attribute { optional string name = 1; optional float float = 2; optional int64 int = 3;
  optional string text = 4; repeated int64 ints = 8; optional int32 type = 20; }
message Tensor { repeated int64 shape = 1; optional int32 type = 2; repeated float floats = 4 [packed = true];
  optional string name = 8; optional bytes bytes = 9; }
message Port { optional string name = 1; optional PortType type = 2; }
message PortType { optional TensorType tensor = 1; }
message TensorType { optional int32 type = 1; optional Shape shape = 2; }
message Shape { repeated Axis axes = 1; }
message Axis { optional int64 length = 1; optional string name = 2; }`;

/** The domain of ONNX Runtime's fused operators. */
const FUSED = 'com.microsoft';

export const modelFormat = () => protobuf.parse(SCHEMA).root.lookupType('Model');

export const ELEMENT = { float: 1, uint8: 2, int8: 3, int32: 6, int64: 7 } as const;
type Element = keyof typeof ELEMENT;

/** The name of a tensor in a graph. The empty name leaves out an optional input or output. */
export type Value = string;
type Attribute = number | number[] | string | { float: number };
export type Attributes = Record<string, Attribute>;

function encodeAttribute([name, value]: [string, Attribute]): object {
  if (typeof value === 'number') return { name, int: value, type: 2 };
  if (typeof value === 'string') return { name, text: value, type: 3 };
  return Array.isArray(value) ? { name, ints: value, type: 7 } : { name, float: value.float, type: 1 };
}

export class Graph {
  readonly #nodes: object[] = [];
  readonly #constants: object[] = [];
  readonly #inputs: object[] = [];
  #names = 0;

  /** An axis given by name may have any length. */
  input(name: string, element: Element, shape: (number | string)[]): Value {
    const axes = shape.map((axis) => (typeof axis === 'number' ? { length: axis } : { name: axis }));
    this.#inputs.push({ name, type: { tensor: { type: ELEMENT[element], shape: { axes } } } });
    return name;
  }

  floats(values: Float32Array | number[], shape = [values.length]): Value {
    return this.#constant('float', new Float32Array(values), shape);
  }

  signedBytes(values: Int8Array, shape: number[]): Value {
    return this.#constant('int8', values, shape);
  }

  ints(...values: number[]): Value {
    return this.#constant('int64', BigInt64Array.from(values, BigInt), [values.length]);
  }

  apply(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.applyMany(1, operator, inputs, attributes)[0];
  }

  /** `fused.Name` is an operator of ONNX Runtime's own. */
  applyMany(count: number, operator: string, inputs: Value[], attributes: Attributes = {}): Value[] {
    const outputs = Array.from({ length: count }, () => this.#newName());
    this.#nodes.push({
      operator: operator.replace('fused.', ''),
      domain: operator.startsWith('fused.') ? FUSED : '',
      inputs,
      outputs,
      attributes: Object.entries(attributes).map(encodeAttribute),
    });
    return outputs;
  }

  reshape(value: Value, ...shape: number[]): Value {
    return this.apply('Reshape', [value, this.ints(...shape)]);
  }

  toFloats(value: Value): Value {
    return this.apply('Cast', [value], { to: ELEMENT.float });
  }

  /** The file of a model with one output, of floats, named `output`. */
  encode(output: Value): Uint8Array {
    const graph = {
      name: 'tessera',
      nodes: [...this.#nodes, { operator: 'Identity', inputs: [output], outputs: ['output'] }],
      constants: this.#constants,
      inputs: this.#inputs,
      outputs: [{ name: 'output', type: { tensor: { type: ELEMENT.float } } }],
    };
    const operatorSets = [
      { domain: '', version: 20 },
      { domain: FUSED, version: 1 },
    ];
    return modelFormat().encode({ irVersion: 9, graph, operatorSets }).finish();
  }

  #constant(element: Element, values: ArrayBufferView, shape: number[]): Value {
    const name = this.#newName();
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.#constants.push({ name, type: ELEMENT[element], shape, bytes });
    return name;
  }

  #newName(): Value {
    return `v${this.#names++}`;
  }
}
