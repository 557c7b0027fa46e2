import { mark } from '../../harness/turns.ts';

const isSnapshot = ({ data }: MessageEvent): boolean =>
  data?.argumentList?.[0]?.value?.some?.(({ type }: { type: string }) => type === 'snapshot') === true;

// A listener on each side of the engine's, so that the marks take in all that it does: its microtasks and its messages too.
MessagePort.prototype.addEventListener = function (...added: Parameters<EventTarget['addEventListener']>) {
  const listen = EventTarget.prototype.addEventListener.bind(this);
  listen('message', (event) => isSnapshot(event as MessageEvent) && mark('command begins'));
  listen(...added);
  listen('message', (event) => isSnapshot(event as MessageEvent) && mark('command ends'));
};
