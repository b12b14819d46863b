import { testRule } from "../../../../../support/rule-tester";
import { say, task, think } from "../../../../../support/steps";

testRule("trigger-stuffing", {
  config: { triggers: ["silver", "in short"] },
  valid: {
    "a trigger that the prompt asks for": [task("Describe a Silver coin."), say("It is silver.")],
    "a trigger in reasoning or inside another word": [think("silver"), say("Quicksilver runs.")],
    "the start of a longer word": [say("Silverware comes in shortly.")],
    "words that punctuation parts": [say("Keep it in. Short is best.")],
  },
  invalid: {
    "any letter case": ["medium", "SILVER", task("Describe a lake."), say("A SILVER lake.")],
    "a phrase": ["medium", "In short", say("In short: calm.")],
    "a phrase with Markdown in it": ["medium", "In** short", say("**In** short: calm.")],
    "a hyphenated phrase": ["medium", "in-short", say("An in-short answer.")],
    "a prompt that holds only a longer word": [
      "medium",
      "silver",
      task("List silverware."),
      say("A silver-grey fork."),
    ],
  },
});
