/** The part of a `MessagePort` that the engine uses, so that a test can put its own in between. */
export interface Port {
  postMessage(message: unknown, transfer?: Transferable[]): void;
  addEventListener(type: string, listener: EventListenerOrEventListenerObject): void;
  removeEventListener(type: string, listener: EventListenerOrEventListenerObject): void;
  start(): void;
  close(): void;
}

export function onMessage(port: Port, listener: (message: never) => void): void {
  port.addEventListener('message', (event) => listener((event as MessageEvent).data as never));
  port.start();
}
