import { InputError, messageOf } from '../system/errors';
import type { Reply, Request, Service } from './protocol';

/** Answers the parent's calls until it goes away. A long method must yield to the event loop to see a cancel. */
export function serve<Methods extends Service<Methods>>(methods: Methods): void {
  const running = new Map<number, AbortController>();
  const send = (reply: Reply): void => void process.send?.(reply, () => undefined);

  async function answer(id: number, name: string, input: unknown): Promise<void> {
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const method = methods[name as keyof Methods];
      const report = (value: unknown): void => send({ kind: 'progress', id, value });
      send({ kind: 'result', id, value: await method(input as never, { signal: controller.signal, report }) });
    } catch (error) {
      send({ kind: 'failure', id, message: messageOf(error), isInputError: error instanceof InputError });
    } finally {
      running.delete(id);
    }
  }

  process.on('message', (request: Request) => {
    if (request.kind === 'cancel') running.get(request.id)?.abort();
    else void answer(request.id, request.method, request.input);
  });
  process.on('disconnect', () => process.exit(0));
}
