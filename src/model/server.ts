import { z } from 'zod';
import { encodePng } from '../system/png';
import { serverAddress, type ServerAddress } from './server-address';
import { parseJson, Refusal, ServerConnection, wholeText } from './server-connection';
import { readReply, type Reply } from './server-reply';
import type { Completion, GenerateOptions, LanguageModel, Prompt, Try } from './types';

export { isLoopback, isServerUrl } from './server-address';

const LIST_TIMEOUT_MS = 10_000;
/** Long enough for a server to load its model at the first request. */
const ANSWER_TIMEOUT_MS = 120_000;
const MAX_LISTED_MODELS = 8;

/** A caption has no tokens to spare for reasoning. llama.cpp reads the first field and Ollama the second. */
const NO_REASONING = { chat_template_kwargs: { enable_thinking: false }, reasoning_effort: 'none' };

export interface ServerOptions {
  readonly apiKey?: string;
  readonly signal?: AbortSignal;
  /** How long any one request may take. */
  readonly timeoutMs?: number;
}

const modelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

/** Null when the server keeps no list. */
async function listModels(server: ServerConnection, { signal, timeoutMs }: ServerOptions): Promise<string[] | null> {
  try {
    const text = await server.exchange({ path: '/models', timeoutMs: timeoutMs ?? LIST_TIMEOUT_MS, signal }, wholeText);
    const list = modelList.safeParse(parseJson(text));
    return list.success ? (list.data.data ?? []).map(({ id }) => id) : null;
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return null;
    throw error;
  }
}

function chooseModel(server: ServerConnection, { api, model }: ServerAddress, listed: string[] | null): string {
  if (listed === null) {
    if (model !== null) return model;
    throw server.fault(`lists no models at ${api}/models. Check the address, or name the model after a #.`);
  }
  const writers = listed.filter((id) => !/embed/i.test(id));
  const offer = writers.slice(0, MAX_LISTED_MODELS).join(', ');
  if (model !== null) {
    // Ollama adds a tag to the name, and llama.cpp names a model by its file.
    const found =
      listed.find((id) => id === model) ??
      listed.find((id) => id === `${model}:latest` || id.replace(/^.*[\\/]|\.gguf$/g, '') === model);
    if (found !== undefined) return found;
    throw server.fault(`lacks the model ${model}. Install it there${offer && `, or name one that it has: ${offer}`}.`);
  }
  const [only] = writers;
  if (only === undefined) throw server.fault('has no model. Install or load one there.');
  if (writers.length > 1)
    throw server.fault(`has several models (${offer}). Name one after a #, as in ${api}#${only}.`);
  return only;
}

function withStart(start: string, text: string): string {
  if (start === '' || text.startsWith(start)) return text;
  if (start.startsWith(text)) return start;
  return start + (/\s$/.test(start) || /^[,.;:)]/.test(text) ? '' : ' ') + text;
}

class ServerModel implements LanguageModel {
  readonly device = 'server';
  readonly promptVersion = null;
  readonly #server: ServerConnection;
  readonly #model: string;
  readonly #timeoutMs: number;
  // Servers do not agree on a way to ask what they support, so each is tried until it is refused.
  #takesImages = true;
  #takesReasoningSwitch = true;

  constructor(
    readonly name: string,
    server: ServerConnection,
    model: string,
    timeoutMs: number,
  ) {
    this.#server = server;
    this.#model = model;
    this.#timeoutMs = timeoutMs;
  }

  async generate(
    prompt: Prompt,
    tries: readonly Try[],
    { signal, onText }: GenerateOptions = {},
  ): Promise<Completion[]> {
    const image = prompt.image && `data:image/png;base64,${encodePng(prompt.image).toString('base64')}`;
    const completions: Completion[] = [];
    for (const attempt of tries) {
      const start = attempt.start ?? '';
      const show = completions.length === 0 ? (text: string): void => onText?.(withStart(start, text)) : undefined;
      const { text, finished } =
        attempt.maxTokens === 0
          ? { text: '', finished: true }
          : await this.#ask(prompt, image, attempt, { signal, onText: show });
      completions.push({ text: withStart(start, text), finished, tokens: [] });
    }
    return completions;
  }

  async #ask(prompt: Prompt, image: string | undefined, attempt: Try, options: GenerateOptions): Promise<Reply> {
    if (prompt.needsImage && !this.#takesImages) {
      throw this.#server.fault(`runs ${this.#model}, which cannot see pictures. Choose a vision model.`);
    }
    const shown = this.#takesImages ? image : undefined;
    const switched = this.#takesReasoningSwitch;
    const body = { ...this.#request(prompt.text, shown, attempt), ...(switched && NO_REASONING) };
    try {
      return await this.#server.exchange(
        { path: '/chat/completions', body, timeoutMs: this.#timeoutMs, signal: options.signal },
        (pieces, contentType) => readReply(this.#server, pieces, contentType, options.onText),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (shown && /image|vision|multimodal|mmproj/i.test(error.message)) this.#takesImages = false;
      else if (switched && /reasoning|think|chat_template_kwargs/i.test(error.message))
        this.#takesReasoningSwitch = false;
      else throw error;
      return this.#ask(prompt, image, attempt, options);
    }
  }

  #request(question: string, image: string | undefined, { start, sampling, maxTokens }: Try): object {
    // Only some servers go on from a begun assistant turn; any model can be asked to.
    const text = start ? `${question}\n\nBegin your answer with exactly: ${start}` : question;
    const content = image
      ? [
          { type: 'image_url', image_url: { url: image } },
          { type: 'text', text },
        ]
      : text;
    return {
      model: this.#model,
      messages: [{ role: 'user', content }],
      stream: true,
      max_tokens: maxTokens,
      temperature: sampling?.temperature ?? 0,
      ...(sampling && { top_p: sampling.topP, seed: sampling.seed }),
    };
  }
}

/** A model behind an OpenAI-compatible server, at `http://host:port[/path][#model]`. The caller has seen to consent. */
export async function openServerModel(url: string, options: ServerOptions = {}): Promise<LanguageModel> {
  const address = serverAddress(url);
  const server = new ServerConnection(address, options.apiKey);
  const model = chooseModel(server, address, await listModels(server, options));
  return new ServerModel(url, server, model, options.timeoutMs ?? ANSWER_TIMEOUT_MS);
}
