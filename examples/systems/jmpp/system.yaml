format: 1
title: A modular packet processor in Java
baselines: [Queue, DrainedQueue]
java:
  program: jmpp.cli.Main
  tests: org.junit.platform.console.ConsoleLauncher execute --scan-classpath --disable-banner --details=summary
  bench: jmpp.bench.Main
