import { useId, type ReactElement, type ReactNode } from 'react';

interface ChoiceProps<T> {
  legend: string;
  options: readonly (readonly [value: T, label: ReactNode])[];
  value: T;
  onChange: NoInfer<(value: T) => void>;
}

/** Radio buttons, drawn as a switch. */
export function Choice<T extends string | number>({ legend, options, value, onChange }: ChoiceProps<T>): ReactElement {
  const group = useId();
  return (
    <fieldset className="choice">
      <legend>{legend}</legend>
      <div>
        {options.map(([option, label]) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
