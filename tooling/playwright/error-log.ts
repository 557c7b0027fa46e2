import type { BrowserContext, ConsoleMessage, WebError } from '@playwright/test';
import type { Failure } from './agent.ts';

type Pattern = RegExp | string;

/** The errors of a test's pages, set against those that it expects. */
export interface ErrorLog {
  expect(pattern: Pattern): void;
  /** Takes an error that an engine reported, or failed to start with. */
  add(failure: Failure): void;
  /** Takes what the browser reports for a context's pages and workers, until the function returned is called. */
  watch(context: BrowserContext): () => void;
  missing(): string[];
  unexpected(): string[];
}

const matches = (text: string, pattern: Pattern): boolean =>
  typeof pattern === 'string' ? text.includes(pattern) : text.search(pattern) >= 0;

export function createErrorLog(): ErrorLog {
  const patterns: Pattern[] = [];
  const failures: Failure[] = [];
  const logged: string[] = [];

  /** Each error as its texts: an engine's error that was also logged or left uncaught is still one error. */
  function errors(): string[][] {
    const repeats = (text: string, { message }: Failure): boolean => message !== '' && text.includes(message);
    return [
      ...failures.map((failure) => [describe(failure), ...logged.filter((text) => repeats(text, failure))]),
      ...logged.filter((text) => !failures.some((failure) => repeats(text, failure))).map((text) => [text]),
    ];
  }

  const fits = (texts: string[], pattern: Pattern): boolean => texts.some((text) => matches(text, pattern));

  return {
    expect: (pattern) => void patterns.push(pattern),
    add: (failure) => void failures.push(failure),
    watch(context) {
      const onUncaught = (event: WebError): void => void logged.push(String(event.error()));
      function onConsole(message: ConsoleMessage): void {
        const { url } = message.location();
        // The browser asks for an icon by itself.
        if (message.type() !== 'error' || url.endsWith('/favicon.ico')) return;
        const text = message.text();
        logged.push(text.startsWith('Failed to load resource') ? `${text} ${url}` : text);
      }
      context.on('weberror', onUncaught).on('console', onConsole);
      return () => void context.off('weberror', onUncaught).off('console', onConsole);
    },
    missing: () => patterns.filter((pattern) => !errors().some((texts) => fits(texts, pattern))).map(String),
    unexpected: () =>
      errors()
        .filter((texts) => !patterns.some((pattern) => fits(texts, pattern)))
        .map(([text]) => text),
  };
}

const describe = ({ code, thread, message }: Failure): string => `${code} on ${thread}: ${message}`;
