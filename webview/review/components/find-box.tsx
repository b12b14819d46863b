import type { JSX } from "preact";
import { MAX_QUERY_LENGTH, type FindResult } from "../../../src/core/view/find";
import { IconButton } from "../../controls/buttons";
import { TextField } from "../../controls/fields";
import { closeFind, search, setQuery } from "../actions/finding-text";
import { figure } from "./wording";

/** It stays in the page while closed, so that no letter typed straight after `/` is taken for a command. */
export function FindBox({ query, result }: { query: string; result: FindResult | undefined }): JSX.Element {
  const onKeyDown = ({ key, shiftKey, isComposing }: KeyboardEvent): void => {
    if (key === "Enter" && !isComposing) void search(shiftKey ? -1 : 1);
  };
  return (
    <div class="find" role="search" hidden={!result}>
      <TextField
        name="find"
        label="Find in the trace"
        placeholder="Find"
        maxLength={MAX_QUERY_LENGTH}
        value={query}
        onInput={(value) => void setQuery(value)}
        onKeyDown={onKeyDown}
      />
      <span class="find-count" role="status">
        {result?.hit ? `${figure(result.position)} of ${figure(result.count)}` : query && "No results"}
      </span>
      <IconButton
        icon="arrow-up"
        label="Previous match"
        shortcut="Shift+Enter"
        onClick={() => void search(-1)}
      />
      <IconButton icon="arrow-down" label="Next match" shortcut="Enter" onClick={() => void search(1)} />
      <IconButton icon="close" label="Close find" shortcut="Esc" onClick={closeFind} />
    </div>
  );
}
