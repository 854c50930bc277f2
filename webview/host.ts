import { HostMessage, type PageMessage } from '../src/render/messages';

/** What outlives the page when the editor hides it. The host reads `id` or `start` to bring the screen back. */
export interface Kept {
  readonly id?: string;
  readonly start?: unknown;
  readonly drafts?: Readonly<Record<string, { readonly version: string | number; readonly value: unknown }>>;
}

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): Kept | undefined;
  setState(state: Kept): void;
};

const editor = acquireVsCodeApi();

export const post = (message: PageMessage): void => editor.postMessage(message);

export function listen(receive: (message: HostMessage) => void): void {
  window.addEventListener('message', ({ data }) => {
    const message = HostMessage.safeParse(data);
    if (message.success) receive(message.data);
  });
}

export const kept = (): Kept => editor.getState() ?? {};

export const keep = (change: Kept): void => editor.setState({ ...kept(), ...change });
