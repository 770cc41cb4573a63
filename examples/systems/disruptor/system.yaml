format: 1
title: A Disruptor in C++20
baselines:
  - MutexQueue
  - MutexQueueBatched
  - BoostSpscQueue
  - BoostSpscQueueBatched
  - AtomicQueue
  - ReaderWriterQueue
  - ConcurrentQueueBatched
