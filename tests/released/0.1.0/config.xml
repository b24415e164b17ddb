<config>
  <browser>
    <type value="Mozilla" />
    <allowPopups value="true" />
    <crossOriginFrames value="false" />
    <dropHiddenText value="false" />
    <evaluationTimeout value="30.0" />
    <terminateTimeout value="40.0" />
    <memoryLimit value="512" />
    <warmStart value="true" />
    <maxFrames value="64" />
    <maxFrameDepth value="8" />
    <javascript>
      <timeout value="5000" />
      <virtualTime value="10000" />
    </javascript>
    <blacklist>
      <regexp value="ads\.example" />
    </blacklist>
    <cache>
      <size value="64" />
      <ttl value="3600000" />
    </cache>
    <useSSL value="false" />
    <flash>
      <enabled value="true" />
      <text value="true" />
      <links value="true" />
      <maxSize value="100" />
      <timeout value="10.0" />
      <maxMovies value="32" />
    </flash>
  </browser>
  <interaction>
    <maxActions value="300" />
    <maxDepth value="3" />
    <timeout value="2000" />
  </interaction>
  <resources>
    <maxRequests value="1000" />
    <maxResponseSize value="32" />
    <maxTotalSize value="256" />
    <network value="false" />
    <allowUnsafeMethods value="false" />
    <timeout value="15.0" />
    <retries value="2" />
    <hostConnections value="32" />
    <hostRate value="100.0" />
  </resources>
  <page>
    <maxSize value="32" />
    <sheetLinks value="true" />
  </page>
  <extraction>
    <guessLinks value="false" />
    <maxLinks value="100000" />
  </extraction>
  <server>
    <port value="50000" />
    <maxThreads value="4" />
    <maxQueueSize value="100" />
    <host value="127.0.0.1" />
    <maxRequestSize value="64" />
    <readTimeout value="30.0" />
  </server>
  <client>
    <patience value="10.0" />
  </client>
  <filters>
    <installed value="false" />
    <filter name="no_repeat" />
    <filter name="statistics" />
  </filters>
  <pipeline>
    <extractor name="text" />
    <extractor name="interaction" />
    <extractor name="links" />
    <extractor name="cookies" />
    <extractor name="metadata" />
    <extractor name="html" />
    <extractor name="checksum" />
    <extractor name="snapshot" />
  </pipeline>
</config>
