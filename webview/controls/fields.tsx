import type { ComponentChildren, JSX } from "preact";
import "./toolkit";

interface FieldProps {
  /** To find it by. An id would not be unique across layers. */
  name: string;
  label: string;
  placeholder: string;
  value: string;
  onInput: (value: string) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

export function TextField({
  name,
  label,
  onInput,
  maxLength,
  ...rest
}: FieldProps & { maxLength: number }): JSX.Element {
  return (
    <vscode-text-field
      {...rest}
      data-field={name}
      maxlength={maxLength}
      onInput={(event) => onInput(valueOf(event))}
    >
      <span class="unseen">{label}</span>
    </vscode-text-field>
  );
}

export function TextArea({ name, label, onInput, ...rest }: FieldProps): JSX.Element {
  return (
    <vscode-text-area {...rest} data-field={name} rows={1} onInput={(event) => onInput(valueOf(event))}>
      <span class="unseen">{label}</span>
    </vscode-text-area>
  );
}

interface CheckboxProps {
  children: ComponentChildren;
  checked: boolean;
  onToggle: () => void;
}

export function Checkbox({ children, checked, onToggle }: CheckboxProps): JSX.Element {
  // The toolkit also fires `change` when it is we who set the value.
  const onChange = (event: Event): void => {
    if ((event.target as HTMLInputElement).checked !== checked) onToggle();
  };
  return (
    <vscode-checkbox checked={checked} onChange={onChange}>
      {children}
    </vscode-checkbox>
  );
}

export function Spinner({ label }: { label: string }): JSX.Element {
  return <vscode-progress-ring aria-label={label} />;
}

function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}
