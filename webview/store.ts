import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PageMessage } from '../src/render/messages';
import { keep, listen, post } from './host';
import { EMPTY_VIEW, receive, type View } from './view';

/** Messages fold into `latest` as they come. Components see `drawn`, which catches up once a frame. */
let latest = EMPTY_VIEW;
let drawn = EMPTY_VIEW;
const watchers = new Set<() => void>();

function update(view: View): void {
  if (latest === drawn) requestAnimationFrame(draw);
  latest = view;
}

function draw(): void {
  drawn = latest;
  for (const watcher of watchers) watcher();
}

export function connect(): void {
  listen((message) => {
    update(receive(latest, message));
    if (message.type === 'snapshot' || message.type === 'asking') {
      keep({ id: latest.state?.id, start: latest.asking?.start });
    }
  });
  post({ type: 'ready' });
}

export function dismissProblem(): void {
  if (latest.problem !== undefined) update({ ...latest, problem: undefined });
}

/** Also clears the message about why the last request was refused. */
export function send(message: PageMessage): void {
  dismissProblem();
  post(message);
}

type Command = Extract<PageMessage, { type: 'do' }>['action'];

/** A click handler that has the host run a command. */
export const command = (action: Command) => (): void => send({ type: 'do', action });

export function useRedraw(): () => void {
  const [, set] = useState({});
  return () => set({});
}

/** Redraws the component when, and only when, the selected part of the view changes its identity. */
export function useView<Part>(select: (view: View) => Part): Part {
  const redraw = useRedraw();
  const part = select(drawn);
  const seen = useRef({ select, part });
  seen.current = { select, part };
  useLayoutEffect(() => {
    const watcher = (): void => {
      if (seen.current.select(drawn) !== seen.current.part) redraw();
    };
    watchers.add(watcher);
    return () => void watchers.delete(watcher);
  }, []);
  return part;
}
