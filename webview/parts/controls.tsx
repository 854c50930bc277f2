// The one module that knows the toolkit. To replace it, rewrite these four components.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextArea,
} from '@vscode/webview-ui-toolkit';
import { createContext, type ComponentChildren, type VNode } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { useFocus } from '../focus';
import { Icon } from './icon';

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeTextArea(),
);

type Tag = `vscode-${'button' | 'checkbox' | 'dropdown' | 'option' | 'text-area'}`;
type Control = HTMLElement & { value: string; checked: boolean };
type ControlEvent = { currentTarget: Control };

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements extends Record<Tag, Record<string, unknown>> {}
  }
}

/** True where nothing may be changed, such as in a deliberation that another window holds. */
export const Locked = createContext(false);

/** The second click of a double click would repeat the action, or press what has taken the first button's place. */
export const onFirstClick =
  (onClick: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail <= 1) onClick();
  };

interface ButtonProps {
  readonly children: ComponentChildren;
  readonly onClick: () => void;
  readonly primary?: boolean;
  readonly icon?: string;
  readonly disabled?: boolean;
  /** When it takes the focus: see `useFocus`. */
  readonly focus?: unknown;
}

export function Button({ children, onClick, primary, icon, disabled, focus = false }: ButtonProps): VNode {
  const off = useContext(Locked) || disabled;
  return (
    <vscode-button
      ref={useFocus(focus)}
      appearance={primary ? 'primary' : 'secondary'}
      // Unlike `disabled`, this lets a button keep the focus when pressing it turns it off.
      aria-disabled={off ? 'true' : 'false'}
      onClick={off ? undefined : onFirstClick(onClick)}
      // A key still held from the last screen must not start something that costs money.
      onKeyDown={(event: KeyboardEvent) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    >
      {icon && <Icon name={icon} slot="start" />}
      {children}
    </vscode-button>
  );
}

interface TextBoxProps {
  readonly label: string;
  readonly value: string;
  readonly onInput: (value: string) => void;
  /** With this, Enter submits and Shift+Enter breaks the line. */
  readonly onEnter?: () => void;
  readonly placeholder?: string;
  /** `labelled` shows the label, `seamless` looks like text until it is pointed at; see controls.css for the rest. */
  readonly look?: string;
  readonly focus?: unknown;
}

/** A text field that grows with its text. */
export function TextBox({ label, value, onInput, onEnter, placeholder, look, focus = false }: TextBoxProps): VNode {
  const ref = useFocus<Control>(focus);
  // The toolkit names the wrapper too, which has no role, and that name would override a label that changes. It
  // does so again whenever a list moves the control, so this runs after every render.
  useLayoutEffect(() => ref.current?.removeAttribute('aria-label'));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!onEnter || event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) onEnter();
  };
  return (
    <vscode-text-area
      ref={ref}
      data-look={look}
      rows={1}
      value={value}
      placeholder={placeholder}
      readOnly={useContext(Locked)}
      onInput={({ currentTarget }: ControlEvent) => onInput(currentTarget.value)}
      onKeyDown={onKeyDown}
    >
      {label}
    </vscode-text-area>
  );
}

export const isTyping = (): boolean => document.activeElement?.localName === 'vscode-text-area';

interface CheckboxProps {
  readonly label: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
  /** What is shown beside the box, if anything. */
  readonly children?: ComponentChildren;
}

export function Checkbox({ label, checked, onChange, children }: CheckboxProps): VNode {
  const ref = useRef<Control>(null);
  // The toolkit names it after its text, and again whenever a list moves it, so this runs after every render.
  useLayoutEffect(() => ref.current?.setAttribute('aria-label', label));
  return (
    <vscode-checkbox
      ref={ref}
      checked={checked}
      disabled={useContext(Locked)}
      // The toolkit also reports the changes that we make.
      onChange={({ currentTarget }: ControlEvent) => currentTarget.checked !== checked && onChange(!checked)}
      // And it lets the space bar scroll the page.
      onKeyPress={(event: KeyboardEvent) => event.key === ' ' && event.preventDefault()}
    >
      {children}
    </vscode-checkbox>
  );
}

/** The ticked ids, after the checkbox for `id` has changed. */
export const toggled = (ids: readonly string[], id: string, on: boolean): string[] =>
  on ? [...ids, id] : ids.filter((other) => other !== id);

interface DropdownProps {
  readonly label: string;
  readonly value: string;
  readonly choices: readonly { readonly value: string; readonly label: string }[];
  readonly onChange: (value: string) => void;
}

export function Dropdown({ label, value, choices, onChange }: DropdownProps): VNode {
  return (
    <vscode-dropdown
      // The toolkit loses its selection when its options change under it.
      key={JSON.stringify(choices)}
      aria-label={label}
      current-value={value}
      disabled={useContext(Locked)}
      onChange={({ currentTarget }: ControlEvent) => currentTarget.value !== value && onChange(currentTarget.value)}
    >
      {choices.map((choice) => (
        <vscode-option key={choice.value} value={choice.value} selected={choice.value === value}>
          {choice.label}
        </vscode-option>
      ))}
    </vscode-dropdown>
  );
}
