import { EventEmitter } from 'node:events';
import type { CDPSession, Page } from '@playwright/test';

/** One thread of a page, as the DevTools protocol sees it. */
export interface Thread extends Pick<CDPSession, 'send' | 'on' | 'off'> {
  /** `main`, or the name of a worker's file. */
  name: string;
}

/** The page's threads. Playwright has no sessions for workers, so their messages travel inside the page's. */
export async function threadsOf(page: Page): Promise<Thread[]> {
  const session = await page.context().newCDPSession(page);
  const threads: Thread[] = [
    { name: 'main', send: session.send.bind(session), on: session.on.bind(session), off: session.off.bind(session) },
  ];
  const workers = new Map<string, EventEmitter>();
  const waiting = new Map<number, (answer: { result?: unknown; error?: unknown }) => void>();

  session.on('Target.receivedMessageFromTarget', ({ sessionId, message }) => {
    const answer = JSON.parse(message);
    if (answer.method) workers.get(sessionId)?.emit(answer.method, answer.params);
    else waiting.get(answer.id)?.(answer);
  });
  session.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
    const send = (method: string, params: unknown) =>
      new Promise((resolve, reject) => {
        const id = waiting.size + 1;
        waiting.set(id, ({ result, error }) => (error ? reject(new Error(JSON.stringify(error))) : resolve(result)));
        const message = JSON.stringify({ id, method, params });
        session.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
      });
    const name = /(\w+)\.worker/.exec(targetInfo.url)?.[1] ?? targetInfo.url;
    const worker = Object.assign(new EventEmitter(), { name, send });
    workers.set(sessionId, worker);
    threads.push(worker as unknown as Thread);
  });
  await session.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });
  return threads;
}
