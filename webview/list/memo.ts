import { Component, type ComponentClass, type JSX } from "preact";

/** Draws again only when one of its props is new. preact/compat has this, but also renames events. */
export function memo<Props extends object>(draw: (props: Props) => JSX.Element): ComponentClass<Props> {
  return class extends Component<Props> {
    override shouldComponentUpdate(next: Props): boolean {
      return (Object.keys(next) as (keyof Props)[]).some((key) => next[key] !== this.props[key]);
    }

    render(props: Props): JSX.Element {
      return draw(props);
    }
  };
}
