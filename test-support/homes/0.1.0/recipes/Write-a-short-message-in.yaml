name: Write a short message in the practice window and send it
inputs:
  subject: Hello from Chaperone
  message: |-
    An agent is typing this: 안녕하세요!
    Touch the mouse and it stops at once.
steps:
  - { action: focus, window: Chaperone Practice }
  - { action: click, at: { text: Subject, role: field } }
  - { action: type, text: "{{subject}}" }
  - { action: click, at: { text: Message, role: field } }
  - { action: type, text: "{{message}}" }
  - { action: click, risk: send, at: { text: Send, role: button }, expect: { text: Delivered to the practice mailbox } }
