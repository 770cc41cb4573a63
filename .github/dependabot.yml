# Proposes new versions of the workflows' actions, which GitHub retires along with the Node that each runs on.
version: 2
updates:
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
    groups:
      actions:
        patterns: ["*"]
