format: 1
title: Write the journal
lesson: system-calls
summary: Not much text, and a long time to write it.
brief: |
  A gateway keeps a journal of what it has sent. `journal` writes each message to `file`, in order, with a newline after
  each. All of it must have been written by the time that it returns, but nobody reads the file before then.

  `file` is an ordinary file, open and empty, and you must leave it open. It is held in memory, so no disk is involved.
  A message has at most 100 bytes. There may be a great many, or none.
checked: [0, 1, 2, 3, 5, 8, 17, 100, 1000, 10000]
timed: 45000
pass: 3
stretch: 5
hints:
  - How many times does this code enter the kernel, and how much does it get done each time?
  - Joining a message to its newline halves the crossings. Why stop at one message?
  - Gather the messages in a buffer, and write it whenever it holds some tens of kilobytes. Remember what is still in it
    at the end.
explanation: |
  The original makes two system calls for every message, and one of them carries a single byte. Each time, the kernel is
  entered, finds the file, locks it and finds the right page. Beside that, copying the bytes is next to nothing.

  The solution crosses less often, with more work each time. It gathers hundreds of messages in its own memory, and
  pays the fixed cost once for them all. The price is that a message waits in the buffer, and would be lost if the
  program crashed just then.
