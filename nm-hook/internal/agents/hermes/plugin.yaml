name: neuralmind
version: "VERSION"
description: Adds the code that a message is about to each turn, and a recap of the last session to the first.
provides_hooks:
  - pre_llm_call
  - post_llm_call
  - post_tool_call
  - subagent_start
  - on_session_finalize
