import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { failureIn, parseJson, wholeText, type ServerConnection } from './server-connection';

const words = z
  .object({ content: z.string().nullish(), reasoning_content: z.string().nullish(), reasoning: z.string().nullish() })
  .nullish();
const chunk = z.object({
  choices: z.array(z.object({ delta: words, message: words, finish_reason: z.string().nullish() })),
});

export interface Reply {
  readonly text: string;
  readonly finished: boolean;
}

/** The data of each event. A server that cannot stream sends one whole object instead. */
async function* messages(pieces: AsyncIterable<string>, contentType: string): AsyncIterable<string> {
  if (!contentType.includes('text/event-stream')) {
    yield await wholeText(pieces);
    return;
  }
  const ready: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => ready.push(data) });
  for await (const piece of pieces) {
    parser.feed(piece);
    yield* ready.splice(0);
  }
}

function withoutThoughts(text: string): string {
  return text.replace(/^\s*(<think>[^]*?(<\/think>|$))?\s*/, '');
}

/** Gathers a chat completion, less any reasoning that precedes the answer. */
export async function readReply(
  server: ServerConnection,
  pieces: AsyncIterable<string>,
  contentType: string,
  onText?: (text: string) => void,
): Promise<Reply> {
  let raw = '';
  let reasoned = false;
  let ending = contentType.includes('text/event-stream') ? null : 'stop';
  for await (const data of messages(pieces, contentType)) {
    if (data === '[DONE]') {
      ending ??= 'stop';
      break;
    }
    const json = parseJson(data);
    const failure = failureIn(json);
    if (failure !== undefined) throw server.fault(`failed while answering (${failure}).`);
    const parsed = chunk.safeParse(json);
    if (!parsed.success) throw server.fault('does not answer like an OpenAI-compatible server. Check the address.');
    const [choice] = parsed.data.choices;
    const said = choice?.delta ?? choice?.message;
    ending = choice?.finish_reason ?? ending;
    reasoned ||= Boolean(said?.reasoning_content || said?.reasoning);
    raw += said?.content ?? '';
    if (said?.content && withoutThoughts(raw) !== '') onText?.(withoutThoughts(raw));
  }
  const text = withoutThoughts(raw).trimEnd();
  if (ending === null) throw server.fault('stopped in the middle of its answer. See its log.');
  if (text === '' && (reasoned || raw.includes('<think>'))) {
    throw server.fault('spent its whole answer on reasoning. Turn reasoning off there, or choose another model.');
  }
  return { text, finished: ending !== 'length' };
}
