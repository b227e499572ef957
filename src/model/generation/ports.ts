/** The inputs and outputs that `Decoder` expects of a graph. */
import type { Graph, Value } from '../onnx/graph';
import type { AttentionShape, KeysAndValues } from '../onnx/layers';
import { keepsOutputs, type Target } from '../onnx/runtime';

interface StepInputs {
  readonly embeddings: Value;
  readonly positions: Value;
  readonly view: { readonly mask: Value; readonly spans: Value };
  /** The rows whose `logProbabilities` are asked for. */
  readonly wanted: Value;
  readonly kept: Value | null;
}

export function stepInputs(graph: Graph, target: Target, hiddenSize: number): StepInputs {
  return {
    embeddings: graph.input('embeddings', 'float32', ['tokens', hiddenSize]),
    positions: graph.input('positions', 'int64', [1, 'tokens']),
    view: { mask: graph.input('mask', 'float32', ['queries', 'seen']), spans: graph.input('spans', 'int64', [2]) },
    wanted: graph.input('wanted', 'int32', ['answers']),
    kept: keepsOutputs(target) ? graph.input('kept', 'int32', ['kept tokens']) : null,
  };
}

/** A step gives back only its own keys and values. With `kept` it gives the whole cache, which stays on the GPU. */
export function cachePorts(
  graph: Graph,
  { keyValueHeads, headSize }: AttentionShape,
  layer: number,
  fresh: KeysAndValues,
  kept: Value | null,
): KeysAndValues {
  const port = (part: keyof KeysAndValues, axis: number): Value => {
    const shape = ([keyValueHeads, headSize] as (number | string)[]).toSpliced(axis, 0, 'cached');
    const given = graph.input(`past.${part}.${layer}`, 'float32', shape);
    const past = kept === null ? given : graph.node('Gather', [given, kept], { axis });
    graph.output(`${part}.${layer}`, kept === null ? fresh[part] : graph.node('Concat', [past, fresh[part]], { axis }));
    return past;
  };
  return { keys: port('keys', 2), values: port('values', 1) };
}
