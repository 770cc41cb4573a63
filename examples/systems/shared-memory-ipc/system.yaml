format: 1
title: Publish and subscribe between processes, through shared memory
baselines: [CacheLineFloor, TwoCacheLines, Pipe, UnixSocket, Iceoryx]
