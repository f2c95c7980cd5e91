package dev.duewheel.rocketmq;

import java.nio.file.Path;
import org.apache.rocketmq.auth.authentication.provider.LocalAuthenticationMetadataProvider;
import org.apache.rocketmq.auth.config.AuthConfig;
import org.apache.rocketmq.broker.BrokerController;
import org.apache.rocketmq.common.BrokerConfig;
import org.apache.rocketmq.common.MQVersion;
import org.apache.rocketmq.common.namesrv.NamesrvConfig;
import org.apache.rocketmq.namesrv.NamesrvController;
import org.apache.rocketmq.remoting.netty.NettyClientConfig;
import org.apache.rocketmq.remoting.netty.NettyServerConfig;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.store.config.FlushDiskType;
import org.apache.rocketmq.store.config.MessageStoreConfig;
import org.apache.rocketmq.store.ha.DefaultHAService;

/** The child JVM: a name server and a broker that checks credentials, both on loopback. */
public final class RocketMqServers {
  private static final String LOOPBACK = "127.0.0.1";

  private RocketMqServers() {}

  /** The stock service listens for replicas on every interface. META-INF/service names this one. */
  public static final class NoReplication extends DefaultHAService {
    public NoReplication() {}

    @Override
    public void start() {}
  }

  /** Takes the folder, the name server's port and the broker's port. */
  public static void main(String[] arguments) {
    try {
      System.setProperty(RemotingCommand.REMOTING_VERSION_KEY, "" + MQVersion.CURRENT_VERSION);
      Path folder = Path.of(arguments[0]);
      int namesPort = Integer.parseInt(arguments[1]);
      startNameServer(folder, namesPort);
      startBroker(folder, namesPort, Integer.parseInt(arguments[2]));
      System.out.println("ready");
    } catch (Throwable e) {
      e.printStackTrace();
      System.exit(1);
    }
  }

  private static void startNameServer(Path folder, int port) throws Exception {
    NamesrvConfig config = new NamesrvConfig();
    config.setKvConfigPath(folder.resolve("names.json").toString());
    NamesrvController server = new NamesrvController(config, listener(port));
    require(server.initialize(), "the name server did not initialize");
    server.start();
  }

  private static void startBroker(Path folder, int namesPort, int port) throws Exception {
    BrokerConfig config = new BrokerConfig();
    config.setBrokerName("broker");
    config.setBrokerIP1(LOOPBACK);
    config.setBrokerIP2(LOOPBACK);
    config.setListenPort(port);
    config.setNamesrvAddr(LOOPBACK + ":" + namesPort);
    config.setAutoCreateTopicEnable(false);
    // On a loaded machine, the broker would shed requests as too slow.
    config.setBrokerFastFailureEnable(false);

    MessageStoreConfig store = new MessageStoreConfig();
    store.setStorePathRootDir(folder.resolve("store").toString());
    store.setFlushDiskType(FlushDiskType.SYNC_FLUSH);
    store.setMappedFileSizeCommitLog(16 << 20);
    store.setMappedFileSizeConsumeQueue(200_000);
    store.setMaxHashSlotNum(1_000);
    store.setMaxIndexNum(10_000);
    store.setTimerWheelEnable(false);

    AuthConfig auth = new AuthConfig();
    auth.setConfigName("broker");
    auth.setClusterName(config.getBrokerClusterName());
    auth.setAuthConfigPath(folder.resolve("auth").toString());
    auth.setAuthenticationEnabled(true);
    auth.setAuthenticationMetadataProvider(LocalAuthenticationMetadataProvider.class.getName());
    auth.setInitAuthenticationUser("{\"username\": \"duewheel\", \"password\": \"right\"}");

    BrokerController broker =
        new BrokerController(config, listener(port), new NettyClientConfig(), store, auth);
    require(broker.initialize(), "the broker did not initialize");
    require(broker.getMessageStore().getHaService() instanceof NoReplication, "replication is on");
    broker.start();
    broker.registerBrokerAll(true, false, true);
  }

  private static NettyServerConfig listener(int port) {
    NettyServerConfig config = new NettyServerConfig();
    config.setBindAddress(LOOPBACK);
    config.setListenPort(port);
    return config;
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalStateException(otherwise);
    }
  }
}
