import { useLayoutEffect } from 'preact/hooks';

/** This near the bottom, in pixels, counts as at it. */
const SLACK = 32;

/** Keeps the end of the page in view as it grows, but only while the reader is there. A pause is read from its top. */
export function useFollow(): void {
  useLayoutEffect(() => {
    const page = document.documentElement;
    let following = true;
    let top = page.scrollTop;
    const onScroll = (): void => {
      // The page may have grown since it was scrolled, so only a move upwards means that the reader has left.
      if (page.scrollHeight - page.scrollTop - page.clientHeight <= SLACK) following = true;
      else if (page.scrollTop < top && !document.querySelector('.pause')) following = false;
      top = page.scrollTop;
    };
    const growth = new ResizeObserver(() => {
      if (following && !document.querySelector('.pause')) page.scrollTop = page.scrollHeight;
    });
    // What the reader unfolds is for reading from its top.
    const onClick = ({ target }: Event): void => {
      if (target instanceof Element && target.closest('[aria-expanded]')) following = false;
    };
    const leaving = new AbortController();
    window.addEventListener('scroll', onScroll, { signal: leaving.signal });
    window.addEventListener('click', onClick, { signal: leaving.signal, capture: true });
    growth.observe(document.body);
    return () => {
      leaving.abort();
      growth.disconnect();
    };
  }, []);
}
