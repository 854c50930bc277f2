// Model text becomes nodes here and nowhere else. Only emphasis, code and lists are drawn: HTML, links, images and
// all the rest of Markdown stay the characters that the model wrote.
import { Lexer, type MarkedToken, type Token } from 'marked';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';

const LONGEST_MARKDOWN = 4000;
const DEEPLY_NESTED = /^[ \t>*+\-\d.)]{60}/m;

/** The lexer takes quadratic time over some runs of marks, and recurses into each level of a quotation or a list. */
const isPlain = (text: string): boolean => text.length > LONGEST_MARKDOWN || DEEPLY_NESTED.test(text);

export function Prose({ text, muted }: { text: string; muted?: boolean }): VNode {
  const nodes = useMemo(() => (isPlain(text) ? <p>{text}</p> : blocks(Lexer.lex(text))), [text]);
  return <div class={muted ? 'prose muted' : 'prose'}>{nodes}</div>;
}

/** For a headline or a cell. */
export function Inline({ text }: { text: string }): VNode {
  return useMemo(() => <>{isPlain(text) ? text : spans(Lexer.lexInline(text))}</>, [text]);
}

function blocks(tokens: Token[]): ComponentChildren {
  return (tokens as MarkedToken[]).map((token) => {
    switch (token.type) {
      case 'space':
        return null;
      case 'paragraph':
      case 'text':
        return <p>{token.tokens ? spans(token.tokens) : token.raw}</p>;
      case 'code':
        return <pre>{token.text}</pre>;
      case 'list': {
        const items = token.items.map((item) => <li>{blocks(item.tokens)}</li>);
        return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
      }
      default:
        return <p>{token.raw.trim()}</p>;
    }
  });
}

function spans(tokens: Token[]): ComponentChildren {
  return (tokens as MarkedToken[]).map((token) => {
    // In talk about code, underscores belong to names such as __init__.
    if (token.raw.startsWith('_')) return token.raw;
    switch (token.type) {
      case 'strong':
        return <strong>{spans(token.tokens)}</strong>;
      case 'em':
        return <em>{spans(token.tokens)}</em>;
      case 'codespan':
        return <code>{token.text}</code>;
      default:
        return token.raw;
    }
  });
}
