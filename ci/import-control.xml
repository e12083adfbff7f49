<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN" "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- Each package imports only from those above it. One that is not listed may import only the Java API. -->
<import-control pkg="org.rvcrypto.graal">
  <allow pkg="java"/>
  <allow pkg="javax"/>

  <!-- These run in the application, which loads no assembler and nothing of Graal. -->
  <subpackage name="isa">
    <allow pkg="org\.rvcrypto\.graal\.(isa)" regex="true"/>
  </subpackage>
  <!-- It goes into images too, which have no JVMCI. -->
  <subpackage name="runtime">
    <allow pkg="org\.rvcrypto\.graal\.(isa|runtime)" regex="true"/>
    <allow pkg="jdk\.internal" regex="true"/>
  </subpackage>
  <subpackage name="loader">
    <allow pkg="org\.rvcrypto\.graal\.(isa|runtime|loader)" regex="true"/>
    <allow pkg="jdk\.(internal|vm\.ci)" regex="true"/>
  </subpackage>
  <subpackage name="agent">
    <allow pkg="org\.rvcrypto\.graal\.(runtime|loader|agent)" regex="true"/>
    <allow pkg="jdk\.internal" regex="true"/>
  </subpackage>

  <subpackage name="asm">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm)" regex="true"/>
    <allow pkg="jdk\.(vm\.ci|graal\.compiler)" regex="true"/>
  </subpackage>
  <!-- Kernels need only the assembler, so that any JVM can emit them. -->
  <subpackage name="kernel">
    <allow pkg="org\.rvcrypto\.graal\.(isa|runtime|asm|kernel)" regex="true"/>
    <allow pkg="jdk\.(vm\.ci\.code|graal\.compiler\.asm)" regex="true"/>
  </subpackage>
  <subpackage name="lir">
    <allow pkg="org\.rvcrypto\.graal\.(isa|asm|lir)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="catalogue">
    <allow pkg="org\.rvcrypto\.graal\.(isa|runtime|loader|kernel|catalogue)" regex="true"/>
  </subpackage>
  <subpackage name="nodes">
    <allow pkg="org\.rvcrypto\.graal\.(runtime|lir|nodes)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="plugins">
    <allow pkg="org\.rvcrypto\.graal\.(isa|runtime|asm|nodes|plugins)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="hotspot">
    <allow pkg="org\.rvcrypto\.graal\.(isa|runtime|loader|asm|kernel|lir|nodes|plugins|hotspot)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="prepare">
    <allow pkg="org\.rvcrypto\.graal\.(isa|runtime|loader|asm|kernel|catalogue|plugins|hotspot|prepare)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
  <subpackage name="tools">
    <allow pkg="org\.rvcrypto\.graal\.(isa|runtime|loader|kernel|catalogue|tools)" regex="true"/>
    <allow pkg="(jdk|org\.graalvm)" regex="true"/>
  </subpackage>
</import-control>
