CREATE TABLE IF NOT EXISTS instruction (
  id bigint AUTO_INCREMENT PRIMARY KEY,
  title varchar(200) NOT NULL,
  status varchar(10) NOT NULL
);

CREATE TABLE IF NOT EXISTS step (
  id bigint AUTO_INCREMENT PRIMARY KEY,
  instruction_id bigint NOT NULL,
  title varchar(200) NOT NULL,
  finished boolean NOT NULL,
  KEY (instruction_id)
);
